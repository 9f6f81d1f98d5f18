"""The website: `make site` builds it in build/site. docs/website.md says how it works."""
