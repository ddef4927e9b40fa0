"""Classes and pupils, games with their pupils' names, and the teacher's corrections."""
