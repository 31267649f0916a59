"""What exists only for pages and programs of earlier releases. The product uses none of it."""
