"""The tag by which every page of a campaign tells its GMs of trouble."""
