"""VertexNim."""
