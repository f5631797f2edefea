// References and tables.
