"""`make benchmark`: our systems beside sumy's LexRank and BART, on the same stories and cores."""
