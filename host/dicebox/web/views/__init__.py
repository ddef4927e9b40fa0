"""One Flask blueprint for each section of the page. A GET only reads; a POST acts, then redirects."""
