"""Works out which pixels of the sheet are floor."""
