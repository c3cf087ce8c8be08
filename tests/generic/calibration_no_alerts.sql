{# Fails on the alerts of some topics at one level, and prints them, since dbt itself shows only a count. #}
{% test calibration_no_alerts(model, topics, level) %}
    {%- set query %}
        select * from {{ model }} where topic in ('{{ topics | join("', '") }}') and severity = '{{ level }}'
    {%- endset %}
    {%- if flags.WHICH in ['build', 'test', 'retry'] %}
        {%- for alert in dbt_calibration.rows_of(model, query ~ ' order by scorer, scorer_version') %}
            {%- set version = ", version '" ~ alert.scorer_version ~ "'"
                if alert.scorer_version not in [none, 'default'] else '' %}
            {%- do log("Calibration scorer '" ~ alert.scorer ~ "'" ~ version ~ ': ' ~ alert.message, info=true) %}
        {%- endfor %}
    {%- endif %}
    {{ query }}
{% endtest %}
