"""From a file's bytes to named columns with roles.

formats -> (delimited, workbook, parquet, arff, libsvm, matlab) -> Table -> Values -> roles
"""
