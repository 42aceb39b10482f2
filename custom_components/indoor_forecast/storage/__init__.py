"""What must outlive a restart, in versioned files of plain arrays."""
