def table_rows(path, heading):
    """The cells of the table whose heading row starts so."""
    text = path.read_text(encoding="utf-8")
    table = text[text.index(f"| {heading}") :].split("\n\n")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]
