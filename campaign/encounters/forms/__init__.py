"""What the table asks for."""
