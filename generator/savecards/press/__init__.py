"""From pages to PDF or PNG, a folder for each stage: skeletons, plates, text, sheets, output. It knows no game."""
