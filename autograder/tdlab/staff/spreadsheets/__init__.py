"""Tables, cells and ids, as spreadsheets and the people who use them write them."""
