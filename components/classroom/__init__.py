"""The live class with its store, and homework that marks itself. Nothing else keeps state."""
