-- A line chart: day against ece, with ece_noise and ece_limit as reference lines, for each scorer and version.
select scorer, scorer_version, day, status, n_labelled, ece, ece_noise, ece_limit, bias, psi, share_approved
from {{ ref('calibration_drift') }}
where segment_name is null
order by scorer, scorer_version, day
