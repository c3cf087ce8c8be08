{# A file's rows in the shape of `given_columns`, from their copy in calibration_files. #}
{% macro staged_file_columns(scorer) %}
    select * exclude (scorer)
    from {{ dbt_calibration.input_relation(scorer) }}
    where scorer = {{ dbt_calibration.text_literal(scorer.name) }}
{% endmacro %}
