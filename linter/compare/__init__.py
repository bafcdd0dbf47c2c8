"""How a body of Java and a body of Python correspond, and the formats that show it."""
