"""What is kept on disk: runs, sweeps and exports."""
