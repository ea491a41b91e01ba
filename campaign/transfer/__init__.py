"""Characters and campaigns in and out as files, and the sample campaigns."""
