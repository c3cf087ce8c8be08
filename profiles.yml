dbt_calibration:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('CALIBRATION_DATABASE', 'calibration.duckdb') }}"
      threads: 1
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', '127.0.0.1') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
      schema: "{{ env_var('CALIBRATION_SCHEMA', 'calibration') }}"
      threads: 2
    spark:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('CALIBRATION_SCHEMA', 'calibration') }}"
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('CALIBRATION_SPARK_MASTER', 'local[*]') }}"
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.host: 127.0.0.1
        spark.sql.shuffle.partitions: "4"
        spark.ui.enabled: "false"
