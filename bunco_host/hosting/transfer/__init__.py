"""Taking nights and groups from one computer to another, as the JSON that their files hold."""
