"""What every request passes, and how a failure is answered."""
