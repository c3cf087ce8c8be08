{# Statements for the two tables that dbt does not manage. `columns` maps each name to its type. #}

{% macro _column_definitions(columns) -%}
    {%- for name, type in columns.items() -%}
    {{ name }} {{ dbt_calibration._sql_type(type) }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{% macro _create_table(table, columns) %}
    {{ return(adapter.dispatch('create_state_table', 'dbt_calibration')(table, columns)) }}
{% endmacro %}

{% macro default__create_state_table(table, columns) %}
    create table if not exists {{ table }} ({{ dbt_calibration._column_definitions(columns) }})
{% endmacro %}

{% macro spark__create_state_table(table, columns) %}
    {{ dbt_calibration.default__create_state_table(table, columns) }} using parquet
{% endmacro %}

{% macro databricks__create_state_table(table, columns) %}
    {{ dbt_calibration.default__create_state_table(table, columns) }} using delta
{% endmacro %}


{# Whether a table that is being rebuilt can be read until then. #}
{% macro _can_read_itself(table) %}
    {{ return(adapter.dispatch('can_read_itself', 'dbt_calibration')(table)) }}
{% endmacro %}

{% macro default__can_read_itself(table) %}{{ return(true) }}{% endmacro %}

{% macro spark__can_read_itself(table) %}{{ return(false) }}{% endmacro %}

{# Only a Delta table is replaced in one statement, and only by the first version of the materialization. #}
{% macro databricks__can_read_itself(table) %}
    {% set is_staged = adapter.behavior.use_materialization_v2.no_warn %}
    {{ return(not is_staged and config.get('file_format', 'delta') == 'delta' and table.can_be_replaced) }}
{% endmacro %}


{#
    Whether the tables with a row for each segment value and day are spared being written whole at every build.
    That takes a transaction, and views that outlive the rebuilding of the tables that they read.
#}
{% macro _spares_rewriting() %}
    {{ return(adapter.dispatch('spares_rewriting', 'dbt_calibration')()) }}
{% endmacro %}

{% macro default__spares_rewriting() %}{{ return(false) }}{% endmacro %}

{% macro duckdb__spares_rewriting() %}{{ return(true) }}{% endmacro %}


{# A new table under the name that the engine gives it, for dbt's cache. #}
{% macro _as_stored(table) %}
    {{ return(adapter.dispatch('as_stored', 'dbt_calibration')(table)) }}
{% endmacro %}

{% macro default__as_stored(table) %}{{ return(table) }}{% endmacro %}

{% macro snowflake__as_stored(table) %}
    {% set path = {} %}
    {% for part in ['database', 'schema', 'identifier'] if not table.quote_policy[part] %}
        {% do path.update({part: table[part] | upper}) %}
    {% endfor %}
    {{ return(table.replace_path(**path)) }}
{% endmacro %}


{% macro _add_columns(table, columns) %}
    {{ return(adapter.dispatch('add_state_columns', 'dbt_calibration')(table, columns)) }}
{% endmacro %}

{% macro default__add_state_columns(table, columns) %}
    {% for name, type in columns.items() %}
    alter table {{ table }} add column {{ dbt_calibration._column_definitions({name: type}) }};
    {% endfor %}
{% endmacro %}

{% macro spark__add_state_columns(table, columns) %}
    alter table {{ table }} add columns ({{ dbt_calibration._column_definitions(columns) }})
{% endmacro %}


{# Appends `rows` in one statement that lands whole or not at all. #}
{% macro _append_whole(table, columns, rows) %}
    {{ return(adapter.dispatch('append_whole', 'dbt_calibration')(table, columns | join(', '), rows)) }}
{% endmacro %}

{% macro default__append_whole(table, names, rows) %}
    insert into {{ table }} ({{ names }}) select {{ names }} from ({{ rows }}) as appended
{% endmacro %}

{% macro postgres__append_whole(table, names, rows) %}
    lock table {{ table }} in share row exclusive mode;
    {{ dbt_calibration.default__append_whole(table, names, rows) }}
{% endmacro %}

{# As a single file. #}
{% macro spark__append_whole(table, names, rows) %}
    insert into {{ table }} ({{ names }}) select /*+ repartition(1) */ {{ names }} from ({{ rows }}) as appended
{% endmacro %}


{# Deletes rows that nothing reads any more. An engine that cannot may leave them. #}
{% macro _discard(table, condition) %}
    {{ return(adapter.dispatch('discard_rows', 'dbt_calibration')(table, condition)) }}
{% endmacro %}

{% macro default__discard_rows(table, condition) %}
    delete from {{ table }} as stored where {{ condition }}
{% endmacro %}

{% macro spark__discard_rows(table, condition) %}{% endmacro %}

{% macro databricks__discard_rows(table, condition) %}
    {{ dbt_calibration.default__discard_rows(table, condition) }}
{% endmacro %}


{# The readable tables in other schemas too that have this `identifier`, as relations. #}
{% macro _tables_named(database, identifier) %}
    {% set tables = [] %}
    {% for found in adapter.dispatch('find_tables', 'dbt_calibration')(database, identifier) %}
        {% do tables.append(api.Relation.create(found[0], found[1], identifier, type='table')) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{% macro default__find_tables(database, identifier, catalog='') %}
    {% set query %}
        select table_catalog, table_schema from {{ catalog }}information_schema.tables
        where table_type = 'BASE TABLE' and lower(table_name) = {{ dbt_calibration._text_literal(identifier | lower) }}
    {% endset %}
    {{ return(run_query(query).rows) }}
{% endmacro %}

{% macro postgres__find_tables(database, identifier) %}
    {% set query %}
        select current_database(), nspname from pg_class inner join pg_namespace on relnamespace = pg_namespace.oid
        where
            relkind = 'r' and relname = {{ dbt_calibration._text_literal(identifier) }}
            and has_schema_privilege(relnamespace, 'usage') and has_table_privilege(pg_class.oid, 'select')
    {% endset %}
    {{ return(run_query(query).rows) }}
{% endmacro %}

{% macro spark__find_tables(database, identifier) %}
    {% set found = [] %}
    {% for schema in list_schemas(database).columns[0].values() %}
        {% if run_query('show tables in `' ~ schema ~ '` like ' ~ dbt_calibration._text_literal(identifier)) | length %}
            {% do found.append([none, schema]) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{% macro snowflake__find_tables(database, identifier) %}
    {% set catalog = api.Relation.create(database).include(schema=false, identifier=false) ~ '.' %}
    {{ return(dbt_calibration.default__find_tables(database, identifier, catalog)) }}
{% endmacro %}

{% macro bigquery__find_tables(database, identifier) %}
    {{ return(dbt_calibration._tables_among(list_schemas(database), database, identifier)) }}
{% endmacro %}

{% macro databricks__find_tables(database, identifier) %}
    {{ return(dbt_calibration._tables_among(list_schemas(database).columns[0].values(), database, identifier)) }}
{% endmacro %}

{# Asking every one of `schemas` would take long, so this asks those whose names start with the target's. #}
{% macro _tables_among(schemas, database, identifier) %}
    {% set found = [] %}
    {% for schema in schemas if (schema | lower).startswith(target.schema | lower) %}
        {% do found.append([database, schema]) if adapter.get_relation(database, schema, identifier) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# What the role may do to a table. Where an engine is not asked, its own error says so. #}
{% macro default__rights_on(table) %}
    {{ return({'may_append': true, 'may_alter': true}) }}
{% endmacro %}

{% macro postgres__rights_on(table) %}
    {% set query %}
        select
            has_table_privilege(oid, 'select') and has_table_privilege(oid, 'insert') and has_table_privilege(oid, 'delete')
                as may_append,
            pg_has_role(relowner, 'usage') as may_alter
        from pg_class
        where oid = cast({{ dbt_calibration._text_literal(table.include(database=false)) }} as regclass)
    {% endset %}
    {{ return(dbt_calibration._rows_of(query)[0]) }}
{% endmacro %}
