"""The teacher's tool: the `dicebox` command and the teacher's page. These modules are private."""
