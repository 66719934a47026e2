"""The tool behind `highlight()` and the `highlights` command. Not a public interface."""
