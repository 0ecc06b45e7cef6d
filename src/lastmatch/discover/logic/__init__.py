"""Games and winning rules as arithmetic: what every other part of discovery works on."""
