"""The class report: who needs help and with what, each pupil's next Practice, and dice fairness."""
