"""The flow at the table: one pure function, `step.step`."""
