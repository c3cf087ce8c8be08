{#
    A model may keep rows from its last build in place of making them again. They are no state: without them a
    build is slower and gives the same.
#}

{# The table that this model's last build left. #}
{% macro _last_built() %}
    {% set built = load_relation(this) if _is_building() and model.resource_type == 'model' and not flags.FULL_REFRESH %}
    {{ return(built if built and built.is_table else none) }}
{% endmacro %}


{# For the column `made_by`. Rows are kept only from a real build of the same code on the same target. #}
{% macro _maker() %}
    {% set release = '0.2.0' %}
    {{ return(_as_text(_text_literal(local_md5(release ~ model.raw_code ~ _signature()) if _is_real_build() else none))) }}
{% endmacro %}


{# Where to read the rows of `_last_built`, if they can be kept. The model needs the post-hook `_drop_kept_copy`. #}
{% macro _kept() %}
    {% set built = _last_built() %}
    {% set columns = _read_columns(this) | map('lower') | list if built else [] %}
    {% if 'made_by' not in columns or not _rows_of('select 1 as one from ' ~ this.render() ~ ' where made_by = ' ~ _maker() ~ ' limit 1') %}
        {{ return(none) }}
    {% endif %}
    {% do _memo().update({'is_same_release': true}) %}
    {{ return(this.render() if _can_read_itself(built) else _kept_copy()) }}
{% endmacro %}


{# For an engine that drops a table before it builds the next. #}
{% macro _kept_copy() %}
    {% set copy = this.replace_path(identifier=this.identifier ~ '__kept').render() %}
    {% do run_query('drop table if exists ' ~ copy) %}
    {% do run_query(_create_table(copy, _last_columns())) %}
    {% do run_query('insert into ' ~ copy ~ ' select * from ' ~ this.render()) %}
    {% do _memo().update({'copy of ' ~ this.identifier: copy}) %}
    {{ return(copy) }}
{% endmacro %}


{% macro _drop_kept_copy() %}
    {% set copy = _memo().get('copy of ' ~ this.identifier) %}
    {{ return('drop table if exists ' ~ copy if copy else '') }}
{% endmacro %}


{# Whether this build has no window to fit, as on most days. #}
{% macro _fits_nothing() %}
    {% set windows = ref('int_calibration_windows') %}
    {% if not _is_building() or model.resource_type != 'model' %}
        {{ return(false) }}
    {% endif %}
    {% set memo = _memo() %}
    {% do memo.update({'windows': _rows_of('select 1 as one from ' ~ windows ~ ' limit 1', needs=windows)}) if 'windows' not in memo %}
    {{ return(not memo.windows) }}
{% endmacro %}


{#
    Whether a model that has rows only for windows can be spared writing and planning its query. Its last table
    has the right columns if an earlier model of this build could keep its rows.
#}
{% macro _is_idle() %}
    {{ return(_fits_nothing() and 'is_same_release' in _memo() and _last_built()) }}
{% endmacro %}


{# The query of a model that `_is_idle`. #}
{% macro _no_rows() %}
    {{ return('select * from ' ~ this.render() ~ ' where false' if _can_read_itself(_last_built()) else _literal_rows(_last_columns(), [])) }}
{% endmacro %}


{# Each column of `_last_built` with its type. #}
{% macro _last_columns() %}
    {% set columns = {} %}
    {% for column in adapter.get_columns_in_relation(this) %}
        {% do columns.update({column.name: column.data_type}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
