"""Characters of Roll20's Chronicles of Darkness sheet, exported by the VTT Enhancement Suite."""
