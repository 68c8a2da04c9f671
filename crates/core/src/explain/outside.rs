//! Failures whose cause no configuration shows.

use super::pattern::holds;

/// The error codes and texts of a cause, and what to tell the user.
type Cause = (&'static [&'static str], &'static str);

const CAUSES: &[Cause] = &[
    (
        &["QuotaExceeded", "exceeding approved … quota", "exceeding quota limits"],
        "The subscription is out of quota, which vmsslint cannot check. Run `az vm list-usage \
         --location REGION`, then request more quota or use another size family. Overprovisioning \
         and surge upgrades need quota beyond the instance count.",
    ),
    (
        &[
            "AllocationFailed",
            "Overconstrained … AllocationRequest",
            "SkuNotAvailable",
            "do not have sufficient capacity",
            "failed for Capacity Restrictions",
        ],
        "Azure has no capacity for this size in the region or zone, or does not offer it to this \
         subscription there. vmsslint cannot check this. Try later, or pick another size or zone \
         from `az vm list-skus --location REGION`.",
    ),
    (
        &["RequestDisallowedByPolicy", "was disallowed by policy", "RequestDisallowedByAzure"],
        "An Azure Policy assignment forbids the request, which vmsslint cannot check. The message \
         names the assignment: comply with it, or ask its owner for an exemption.",
    ),
    (
        &[
            "AuthorizationFailed",
            "does not have authorization to perform action",
            "does not have permission to perform action",
        ],
        "The deploying identity is missing a permission, which vmsslint cannot check. Give it a \
         role that allows the action in the message, at the scope in the message. If the image or \
         subnet is in another scope, it needs a role there too.",
    ),
    (
        &["InvalidAuthenticationToken", "ExpiredAuthenticationToken", "AADSTS", "run 'az login'"],
        "Signing in to Azure failed, so the scale set was never validated. Run `az login`, or \
         check the credentials and the tenant.",
    ),
    (
        &[
            "MarketplacePurchaseEligibilityFailed",
            "have not accepted the legal terms",
            "Legal terms have not been accepted",
        ],
        "The subscription has not accepted the marketplace image's terms, or is not allowed to \
         buy it. Run `az vm image terms accept --urn URN`, or add an \
         `azurerm_marketplace_agreement`.",
    ),
    (
        &[
            "MissingSubscriptionRegistration",
            "SubscriptionNotRegistered",
            "feature is not enabled for this subscription",
        ],
        "The subscription is not registered for a resource provider or a feature, which vmsslint \
         cannot check. Use `az provider register` or `az feature register`.",
    ),
    (
        &["ScopeLocked", "following scope(s) are locked"],
        "A management lock forbids the change. `az lock list` shows it.",
    ),
    (
        &["already exists - to be managed via Terraform this resource needs to be imported"],
        "The resource exists in Azure but not in Terraform's state, for example because its \
         creation failed partway. Import it, or delete it and apply again.",
    ),
    (
        &["Error acquiring the state lock"],
        "Another Terraform run holds the state lock, or ended without releasing it.",
    ),
];

/// These also wrap faults that rules explain, so they speak only when no rule does.
const WRAPPERS: &[Cause] = &[
    (
        &[
            "VMExtensionProvisioning",
            "VMExtensionHandlerNonTransientError",
            "VM has reported a failure when processing extension",
            "command terminated with exit status",
        ],
        "An extension failed on an instance, for example because its script exited with an error \
         or could not download a file. Azure accepted the configuration. Read the extension's log \
         on the instance, under `/var/log/azure` or `C:\\WindowsAzure\\Logs\\Plugins`.",
    ),
    (
        &["OSProvisioningTimedOut", "OSProvisioningClientError", "OSProvisioningInternalError"],
        "An instance started but did not finish provisioning. The cause is inside the image. \
         Often it was published as generalized without running Sysprep or `waagent -deprovision`. \
         Check the boot diagnostics.",
    ),
    (
        &["MaxUnhealthy … InstancePercentExceeded"],
        "A rolling upgrade stopped because too many instances are unhealthy. Check how the \
         application responds to the health probe or health extension.",
    ),
    (
        &["InternalExecutionError", "InternalOperationError", "TooManyRequests", "RetryableError"],
        "Azure failed or was busy, and reported no problem with the request. Try again later.",
    ),
];

/// The cause that a message names, whatever else it says.
pub(super) fn cause(message: &str) -> Option<&'static str> {
    first(CAUSES, message)
}

pub(super) fn last_resort(message: &str) -> Option<&'static str> {
    first(WRAPPERS, message)
}

fn first(causes: &[Cause], message: &str) -> Option<&'static str> {
    let is_named = |(texts, _): &&Cause| texts.iter().any(|text| holds(message, text));
    causes.iter().find(is_named).map(|(_, meaning)| *meaning)
}
