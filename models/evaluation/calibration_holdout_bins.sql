with windows as (select * from {{ ref('calibration_windows') }}),

pools as (select * from {{ ref('calibration_holdout_pools') }}),

sums as (
    {%- for kind, predicted in [('raw', 'wx'), ('calibrated', 'wp')] %}
    select
        calibrator_id,
        {{ as_text("'" ~ kind ~ "'") }} as kind,
        {{ kind }}_bin as bin,
        sum(n) as n,
        sum(w) as w,
        sum(ww) as ww,
        sum(wy) as wy,
        sum({{ predicted }}) as wp,
        sum(v) as v,
        sum({{ kind }}_error) as squared_error
    from pools
    group by calibrator_id, {{ kind }}_bin
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    windows.calibrator_id,
    kinds.kind,
    bins.bin,
    bins.bin_from,
    bins.bin_to,
    {{ reliability_columns() }},
    sums.w,
    sums.ww,
    sums.wy,
    sums.wp,
    sums.v,
    sums.squared_error
from windows
inner join {{ ref('calibration_bins').render() }} as bins on windows.scorer = bins.scorer
cross join ({{ literal_rows({'kind': 'text'}, [{'kind': 'raw'}, {'kind': 'calibrated'}]) }}) as kinds
left join sums
    on windows.calibrator_id = sums.calibrator_id
    and kinds.kind = sums.kind
    and bins.bin = sums.bin
    and (windows.is_probability or sums.kind = 'calibrated')
