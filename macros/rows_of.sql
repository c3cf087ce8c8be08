{#
    The rows of a query on `relation`, as dicts, while a model compiles. There are none during parsing
    or before the relation is built, so `dbt compile` works on a new database.
#}
{% macro rows_of(relation, query) %}
    {% set rows = [] %}
    {% if execute and load_relation(relation) is not none %}
        {% for row in run_query(query) %}
            {% do rows.append(row.dict()) %}
        {% endfor %}
    {% endif %}
    {{ return(rows) }}
{% endmacro %}


{# Other commands, such as `dbt compile`, meet tables from an earlier build, and must not refuse over what is in them. #}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'retry']) }}
{% endmacro %}
