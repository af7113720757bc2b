"""From a file's bytes to named columns with roles.

formats -> (delimited, workbook, parquet, arff, libsvm, matlab) -> Table -> Values -> roles

Text and workbooks hold more than the table, so they go through `RawRows` and `find_table` first.
Several files are `parts`, which `assembly` puts together into one Table.
"""
