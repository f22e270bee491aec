<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<cols><col min="1" max="1" width="30" customWidth="1"/><col min="2" max="16" width="13" customWidth="1"/></cols>
<sheetData>
{rows}</sheetData>
</worksheet>
