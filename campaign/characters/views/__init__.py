"""The roster, the sheet, and the taps and dialogs that change it."""
