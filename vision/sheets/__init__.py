"""Things to print, as PDF. Lengths are in millimetres, from the page's bottom left."""
