"""From a folder of scores and data to tables, figures and the report. Also the explorer."""
