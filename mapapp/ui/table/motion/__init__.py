"""All that moves on the table: blows, blasts, rising numbers, restless zones and flickering light."""
