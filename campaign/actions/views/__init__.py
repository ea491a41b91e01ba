"""The action form, the cards of acts under way, and the dialogs around them."""
