"""What a host does. Each public function is one transaction, and doing it twice is harmless."""
