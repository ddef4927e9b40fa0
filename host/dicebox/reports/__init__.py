"""The class report: levels and marks, who needs help with what, the next Practice, and dice fairness."""
