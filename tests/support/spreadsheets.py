"""Workbooks as their programs save them, and a keeper who imports one."""

import io
import zipfile
from datetime import date

import openpyxl
from odf import opendocument, table, text


def xlsx(**sheets):
    workbook, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(saved)
    return saved.getvalue()


def ods(rows):
    document, saved = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    sheet = table.Table(name="Results")
    for values in rows:
        row = table.TableRow()
        for value in values or [None]:
            row.addElement(_cell(value))
        sheet.addElement(row)
    document.spreadsheet.addElement(sheet)
    document.write(saved)
    return saved.getvalue()


def _cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, int | float):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


def send(keeper, page, **fields):
    """Post the import form of this page, and give the page that follows."""
    return keeper.post_import(page.hidden("main form") | fields)


def bring_in(keeper, content, **answers):
    return send(keeper, keeper.upload(content), **answers)


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def xlsx_with(rows, more):
    """A workbook of these rows, with more of them given as XML."""
    archive = zipfile.ZipFile(io.BytesIO(xlsx(Results=rows)))
    end = b"</sheetData>"
    return zipped(
        {n: archive.read(n).replace(end, more.encode() + end) for n in archive.namelist()}
    )


def ods_of_repeats(rows, columns, cell="1"):
    """A few hundred bytes that say one cell, and how often it repeats."""
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string" '
        f'office:string-value="{cell}"/></table:table-row></table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})
