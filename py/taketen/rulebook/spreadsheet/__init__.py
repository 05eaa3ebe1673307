"""Skills, uses and classes to and from a spreadsheet's CSV, or cells pasted from one."""
