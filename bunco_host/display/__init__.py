"""What the screens and the printouts share: template helpers, fonts, themes and the seating chart."""
