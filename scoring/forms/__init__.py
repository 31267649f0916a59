"""From what was typed or tapped to entries. Whether an entry is allowed is for the rules to say."""
