"""Problems from contests, each in one file on the public interface alone."""
