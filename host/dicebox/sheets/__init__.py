"""Reading people's tables, however they were saved."""
