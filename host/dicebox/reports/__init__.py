"""What the turns say: progress, needs, how to teach each, and the fairness of the dice."""
