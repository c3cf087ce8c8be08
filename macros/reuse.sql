{#
    A model may keep rows from its last build in place of making them again. They are no state: without them a
    build is slower and gives the same.
#}

{# The table that this model's last build left, if the next can read it. #}
{% macro _last_built() %}
    {% set built = load_relation(this) if _is_building() and model.resource_type == 'model' and not flags.FULL_REFRESH %}
    {{ return(this.render() if built and built.is_table and adapter.dispatch('can_read_itself', 'dbt_calibration')(built) else none) }}
{% endmacro %}


{# For the column `made_by`. Rows are kept only from a real build of the same code on the same target. #}
{% macro _maker() %}
    {% set release = '0.2.0' %}
    {{ return(_as_text(_text_literal(local_md5(release ~ model.raw_code ~ _signature()) if _is_real_build() else none))) }}
{% endmacro %}


{# `_last_built`, if its rows can be kept. #}
{% macro _kept() %}
    {% set table = _last_built() %}
    {% set columns = _read_columns(this) | map('lower') | list if table else [] %}
    {% if 'made_by' in columns and _rows_of('select 1 as one from ' ~ table ~ ' where made_by = ' ~ _maker() ~ ' limit 1') %}
        {% do _memo().update({'is_same_release': true}) %}
        {{ return(table) }}
    {% endif %}
    {{ return(none) }}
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
