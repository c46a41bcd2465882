"""What `hwlib preview` is made of: its server, its signs on the page, and its watcher."""
