"""The table rules, each defined once, and the measures that they are judged by."""
