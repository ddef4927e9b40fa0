"""What the teacher's page runs on: a laptop with Python, or a browser tab."""
