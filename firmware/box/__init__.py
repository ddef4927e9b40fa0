"""The program that runs on the dice box. Start reading at app.py, which connects its parts."""
