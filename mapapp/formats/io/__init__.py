"""Files, text and checked documents, whatever they hold."""
