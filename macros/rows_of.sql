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
