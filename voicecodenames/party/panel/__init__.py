"""The start panel's side of the party. Its page is in screens/pages/panel."""
